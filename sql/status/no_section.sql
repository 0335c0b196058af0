-- How many recent reports have no description, and the share among the others.
-- Recent are those just read, topped up with the newest of the rest.
with opened as (
    select *, document_id in (select unnest($read::varchar[])) as is_just_read
    from stored.documents
    where status in ('parsed', 'no_section')
),

ranked as (
    select
        status = 'no_section' as is_case,
        is_just_read or row_number() over (order by is_just_read desc, published desc nulls last, document_id) <= $least
            as is_recent
    from opened
)

select
    count(*) filter (is_recent and is_case) as cases,
    count(*) filter (is_recent) as recent,
    coalesce(avg(is_case::integer) filter (not is_recent), 0) as usual_share
from ranked
