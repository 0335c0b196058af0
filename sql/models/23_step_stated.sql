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
        -- An earlier report had the same number, and this one gives it no later date and does not call it a revision.
        report_number > min(report_number) over same_number
        and not (is_revision and not is_duplicate)
        and (as_of is null or report_number > min(report_number) over (
            partition by appeal_code, measure, target, is_total, value, as_of
        )) as is_repeat,
        is_total and not takes_peak(effect)
        and coalesce(as_of < max(as_of) filter (is_total) over same_thing, false)
            as is_outdated,
        is_total and not takes_peak(effect) and coalesce(position < max(position) filter (
            is_total and is_revision and not is_duplicate and not is_preliminary
        ) over same_thing, false) as is_revised_away,
        -- "Nearly 169,600" beside 169,598.
        qualifier in ('about', 'at_most') and count(*) filter (is_total and qualifier = 'exact') over (
            partition by document_id, measure, target
            order by ln(value + 1) range between 0.02 preceding and 0.02 following exclude group
        ) > 0 as is_rounded,
        -- A "total" below one of its parts was a part too. One a hundred times as large is rather a slip.
        coalesce(
            not is_total and subgroup is null and place is null and not (is_preliminary or is_repeat or as_of is not null)
            and value / greatest(max(value) filter (is_total) over same_thing, 0.5)
            between 1.001 and 100
            and bool_or(is_total and value is not null) over same_thing, false
        ) as outgrows_total,
        -- The cover yields to the description, unless that confirms it or has a part above its own total.
        origin = 'cover' and not bool_or(origin <> 'cover') over (partition by document_id, value) and not coalesce(
            max(value) filter (origin <> 'cover' and not is_total) over same_thing
            > max(value) filter (origin <> 'cover' and is_total) over same_thing, false
        ) as is_only_on_cover
    from claims
    window
        same_thing as (partition by document_id, measure, target),
        same_number as (partition by appeal_code, measure, target, is_total, value)
),

single as (
    select
        document_id, measure, target, value, low, high, confidence, as_of, is_repeat, is_revision, is_overall, is_total, setting,
        coalesce(is_total and max(value) filter (not is_total) over same_thing > value, false) as has_part_above_total,
        [figure_id] as figure_ids,
        [place] as places,
        case when is_total then 'total' else 'largest_part' end as method
    from aged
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
    select distinct on (document_id, measure, target, family, coalesce(kinds.kind, aged.subgroup))
        aged.*,
        -- The sorts of building that one sentence lists are a family too.
        coalesce(kinds.family, if(subject not in ('people', 'households', 'livestock'), sentence_id, null)) as family
    from aged
    left join exclusive_kinds as kinds on kinds.subgroup = aged.subgroup
    where aged.subgroup is not null and aged.value is not null and aged.target = coalesce(aged.place, '')
    order by value desc, figure_id
),

addends as (
    from one_a_kind
    union all by name
    select *, sentence_id || ' listed' as family from aged where is_addend and target = ''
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
    from addends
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
