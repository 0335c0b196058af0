-- Each figure as a claim for the whole event (`target` is '') and for its place, with what speaks against it.
with claims as (
    select *, '' as target, scope = 'total' as is_total from step_usable
    union all
    -- Of a place's suspected and confirmed cases the larger count wins below.
    select *, place, not is_increment and (subgroup is null or effect = 'sick') from step_usable where place is not null
)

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
    -- A later sentence revises it, or a later clause of its own.
    is_total and not takes_peak(effect) and coalesce(position + is_revision::integer <= max(position) filter (
        is_total and is_revision and not is_duplicate and not is_preliminary
    ) over same_thing, false) as is_revised_away,
    -- "Nearly 169,600" beside 169,598.
    qualifier in ('about', 'at_most') and count(*) filter (is_total and qualifier = 'exact') over (
        partition by document_id, measure, target
        order by ln(value + 1) range between 0.02 preceding and 0.02 following exclude group
    ) > 0 as is_rounded,
    -- A "total" below one of its parts was a part too. One a hundred times as large is rather a slip.
    coalesce(
        not is_total and subgroup is null and place is null and not (is_preliminary or is_repeat)
        and (as_of is null or as_of >= max(as_of) filter (is_total) over same_thing)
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
