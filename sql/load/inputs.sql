-- What the models read beside the stored reports. tasks/load/inputs.py fills these.
create or replace temporary table area_names (
    iso3 varchar, admin_level integer, pcode varchar, name varchar, parent_pcode varchar, spelling varchar, key varchar,
    sound varchar, is_part boolean
);

create or replace temporary table countries (iso3 varchar, country varchar);

create or replace temporary table exclusive_kinds (subgroup varchar, family varchar, kind varchar);

create or replace temporary table given_corrections (
    line integer,
    appeal_code varchar,
    subject varchar,
    effect varchar,
    unit varchar,
    action varchar,
    wrong_value double,
    right_value double,
    reason varchar
);

create or replace temporary table given_answers (
    question varchar,
    document_id varchar,
    outcome varchar,
    value double,
    low double,
    high double,
    confidence double,
    page integer,
    quote varchar,
    model varchar,
    asked_at timestamp
);
