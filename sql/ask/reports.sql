-- The reports of the chosen events, newest first, each with its sentences if it has an English description.
with chosen as (
    select documents.*
    from documents, filters
    where
        ($appeals::varchar[] = [] or list_contains($appeals::varchar[], appeal_code))
        and (
            (filters.countries = [] and filters.hazards = [] and filters.since is null)
            or document_id in (from chosen_document_ids)
        )
    order by published desc nulls last, document_id
    limit $limit
),

not_observed as (
    select sentence_id, list(value) as other_values
    from figures
    where status <> 'observed' and value is not null
    group by sentence_id
),

described as (
    select document_id, list((text, page, coalesce(other_values, [])) order by position) as sentences
    from sentences
    semi join (from chosen where language = 'en') using (document_id)
    left join not_observed using (sentence_id)
    group by document_id
)

select
    document_id,
    case when appeal_code is null then title else concat_ws(' ', appeal_code, kind, published) end as name,
    sentences,
    disaster_date,
    published
from chosen
left join described using (document_id)
order by published desc nulls last, document_id
