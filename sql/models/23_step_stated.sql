-- What one report states for the whole event (`target` is '') and for each of its places: one figure, or kinds added up.
with claims as (
    select *, '' as target, scope = 'total' as is_total from step_usable
    union all
    -- Of a place's suspected and confirmed cases the larger count wins below.
    select *, place, not is_increment and (subgroup is null or effect = 'sick') from step_usable where place is not null
),

aged as (
    select
        *,
        -- An earlier report had the same number, and this one gives it no later date.
        report_number > min(report_number) over same_number
        and (as_of is null or report_number > min(report_number) over (
            partition by appeal_code, measure, target, is_total, value, as_of
        )) as is_repeat,
        is_total and not takes_peak(effect)
        and coalesce(as_of < max(as_of) filter (is_total) over (partition by document_id, measure, target), false)
            as is_outdated
    from claims
    window same_number as (partition by appeal_code, measure, target, is_total, value)
),

single as (
    select distinct on (document_id, measure, target)
        document_id, measure, target, value, low, high, confidence, as_of, is_repeat, is_total, setting,
        [figure_id] as figure_ids,
        [place] as places,
        case when is_total then 'total' else 'largest_part' end as method
    from aged
    order by
        document_id, measure, target,
        value is null,
        not is_total,
        is_outdated,
        is_total and not takes_peak(effect) and is_repeat,
        origin = 'cover',
        is_total and not takes_peak(effect) and is_preliminary,
        value desc, low desc, as_of desc, confidence desc, figure_id
),

one_a_kind as (
    select distinct on (document_id, measure, target, family, kind) aged.*, kinds.family
    from aged
    inner join exclusive_kinds as kinds on kinds.subgroup = aged.subgroup
    where aged.value is not null and aged.target = coalesce(aged.place, '')
    order by document_id, measure, target, family, kind, value desc, figure_id
),

kinds_added as (
    select
        document_id, measure, target,
        sum(value) as value,
        min(confidence) as confidence,
        max(as_of) as as_of,
        bool_and(is_repeat) as is_repeat,
        list(figure_id order by figure_id) as figure_ids,
        'sum_of_kinds' as method
    from one_a_kind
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
