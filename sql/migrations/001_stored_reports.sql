-- What Python stores, a document at a time. The published tables are made from these by sql/models/.
-- Keys are tested by sql/checks/: DuckDB's foreign keys forbid deleting and reloading in one transaction.
create schema stored;

create table stored.appeals (
    appeal_code varchar not null,
    name varchar,
    iso3 varchar,
    country varchar,
    hazard varchar,
    operation_start date,
    go_event_id integer
);

-- A catalogue row or an added file. Several can lead to one document.
create table stored.sources (
    row_id varchar not null,
    source_key varchar not null,
    appeal_code varchar,
    document_id varchar not null,
    title varchar,
    kind varchar,
    published date,
    iso3 varchar,
    url varchar,
    sha256 varchar,
    error varchar
);

-- The last reading of each row of raw/. `failures` counts the times in a row that it came to no end.
create table stored.attempts (
    row_id varchar not null,
    input_id varchar not null,
    failures integer not null,
    tried_at timestamp not null
);

create table stored.documents (
    document_id varchar not null,
    appeal_code varchar,
    title varchar,
    kind varchar,
    published date,
    disaster_date date,
    url varchar,
    sha256 varchar,
    language varchar,
    template varchar,
    glide varchar,
    status varchar not null,
    error varchar,
    reader_version varchar not null,
    cover_title varchar,
    iso3 varchar,
    hazard varchar,
    storm_name varchar,
    start_date date,
    start_precision varchar,
    end_date date
);

create table stored.sentences (
    sentence_id varchar not null,
    document_id varchar not null,
    position integer not null,
    page integer,
    text varchar not null,
    is_impact boolean,
    probability double,
    fingerprint varchar not null
);

create table stored.figures (
    figure_id varchar not null,
    document_id varchar not null,
    sentence_id varchar,
    origin varchar not null,
    page integer,
    quote varchar not null,
    char_start integer not null,
    char_end integer not null,
    subject varchar not null,
    effect varchar not null,
    subgroup varchar,
    value double,
    low double,
    high double,
    unit varchar not null,
    qualifier varchar not null,
    status varchar not null,
    scope varchar not null,
    place varchar,
    as_of date,
    confidence double not null,
    is_preliminary boolean not null,
    is_revision boolean not null,
    is_overall boolean not null,
    is_increment boolean not null,
    is_addend boolean not null
);

create table stored.places (
    place_id varchar not null,
    document_id varchar not null,
    sentence_id varchar,
    figure_id varchar,
    written varchar not null,
    kind varchar,
    is_minor_kind boolean not null,
    is_major_kind boolean not null,
    is_below_areas boolean not null,
    key varchar not null,
    sound varchar not null,
    part_keys varchar[] not null,
    country varchar,
    is_evident boolean not null,
    table_number integer,
    is_nested boolean not null,
    probability double not null
);

-- GO's own counts of people, by the operation that they bear on. raw/go_counts.parquet is a copy.
create table stored.go_counts (
    appeal_code varchar not null,
    source varchar not null,
    go_record_id varchar not null,
    go_event_id integer,
    stage varchar,
    recorded_at timestamp,
    countries varchar[] not null,
    go_field varchar not null,
    counted_by varchar,
    effect varchar not null,
    value double not null,
    flags varchar[] not null
);
