-- What Python stores, a document at a time. The published tables are made from these by sql/models/.
-- Keys are tested by sql/checks/: DuckDB's foreign keys forbid deleting and reloading in one transaction.
create schema stored;

create table stored.appeals (
    appeal_code varchar not null,
    name varchar,
    iso3 varchar,
    country varchar,
    hazard varchar,
    operation_start date
);

-- A catalogue row or an added file. Several can lead to one document.
create table stored.sources (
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
    reader_version varchar not null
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
    confidence double not null
);
