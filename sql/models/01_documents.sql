-- One row a report. Where several sources name one file, the catalogue's oldest row describes it.
with first_sources as (
    select distinct on (document_id) *
    from stored.sources
    order by document_id, url is null, published nulls last, source_key
),

described as (
    select
        documents.* exclude (title, kind, published, url),
        sources.title,
        coalesce(sources.kind, documents.kind) as kind,
        coalesce(sources.published, documents.published) as published,
        sources.url
    from stored.documents as documents
    inner join first_sources as sources using (document_id)
),

dated as (
    select
        *,
        -- Dates order an operation's reports only if all have one; otherwise the kind does.
        bool_and(published is not null or status <> 'parsed') over (partition by appeal_code) as all_dated,
        case kind when 'plan' then 1 when 'final' then 3 else 2 end as kind_order
    from described
)

select
    document_id,
    appeal_code,
    title,
    kind,
    published,
    row_number() over (
        partition by coalesce(appeal_code, document_id)
        order by case when all_dated then published end, kind_order, published, document_id
    )::integer as report_number,
    cover_title,
    disaster_date,
    url,
    sha256,
    language,
    template,
    glide,
    iso3,
    hazard,
    storm_name,
    start_date,
    start_precision,
    end_date,
    status,
    error,
    reader_version
from dated
order by appeal_code, report_number, document_id
