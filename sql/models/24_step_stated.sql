-- What one report states for the whole event (`target` is '') and for each of its places: one figure, or kinds added up.
with single as (
    select
        document_id, measure, target, value, low, high, confidence, as_of, is_repeat, is_revision, is_overall, is_total, setting,
        coalesce(is_total and max(value) filter (not is_total) over same_thing > value, false) as has_part_above_total,
        [figure_id] as figure_ids,
        [place] as places,
        case when is_total then 'total' else 'largest_part' end as method
    from step_claims
    window same_thing as (partition by document_id, measure, target)
    -- Not `distinct on`, which would build this long sort key once for each column.
    qualify 1 = row_number() over (same_thing order by
        value is null,
        is_of_side_event,
        not outgrows_total,
        not is_total,
        is_outdated,
        is_total and not takes_peak(effect) and is_repeat,
        is_only_on_cover,
        is_total and not takes_peak(effect) and is_preliminary,
        is_rounded,
        is_revised_away,
        -- The missing are found, so the last word on them stands.
        case when is_total and effect = 'missing' then position end desc,
        value desc, origin = 'cover', low desc, as_of desc, confidence desc, figure_id
    )
),

one_a_kind as (
    select distinct on (document_id, measure, target, family, coalesce(kinds.kind, claims.subgroup))
        claims.*,
        -- The sorts of building that one sentence lists are a family too.
        coalesce(kinds.family, if(subject not in ('people', 'households', 'livestock'), sentence_id, null)) as family,
        -- "9 men, 4 women and 5 children": the children may be among the others, or not.
        kinds.family is not null and bool_or(kinds.family is null) over (partition by sentence_id, measure, target)
        and sentence_id is not null as is_beside_other_kind
    from step_claims as claims
    left join exclusive_kinds as kinds on kinds.subgroup = claims.subgroup
    where claims.subgroup is not null and claims.value is not null and claims.target = coalesce(claims.place, '')
    order by value desc, figure_id
),

kinds_added as (
    select
        document_id, measure, target,
        round(sum(value), 2) as value,
        min(confidence) as confidence,
        max(as_of) as as_of,
        bool_and(is_repeat) as is_repeat,
        list(figure_id order by figure_id) as figure_ids,
        'sum_of_kinds' as method,
        bool_or(is_beside_other_kind) as lacks_addend
    from one_a_kind
    where family is not null
    group by document_id, measure, target, family
    having count(*) > 1
)

select distinct on (document_id, measure, target)
    * replace (
        bool_or(is_total) over (partition by document_id, measure, target) as is_total,
        list_distinct(coalesce(places, [])) as places
    )
from (from single union all by name from kinds_added)
order by document_id, measure, target, value desc nulls last, method = 'sum_of_kinds', figure_ids
