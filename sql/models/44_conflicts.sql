-- Where one report's cover, prose and tables give different totals. A cover that only echoes the target is here too.
with totals as (
    select distinct on (document_id, subject, effect, unit, origin) *
    from figures
    where status = 'observed' and scope = 'total' and value is not null
    order by document_id, subject, effect, unit, origin, as_of desc nulls first, value desc, figure_id
)

select
    documents.appeal_code,
    totals.document_id,
    totals.subject,
    totals.effect,
    totals.unit,
    max(totals.value) filter (totals.origin = 'cover') as cover_value,
    max(totals.value) filter (totals.origin = 'text') as text_value,
    max(totals.value) filter (totals.origin = 'table') as table_value,
    list(totals.figure_id order by totals.origin) as figure_ids
from totals
inner join documents using (document_id)
group by all
having count(distinct totals.value) > 1
order by all
