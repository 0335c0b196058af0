-- One figure a report, target and measure: what it states, or its places or its addends added up if they come to more.
with both_ways as (
    select
        document_id,
        measure,
        target,
        stated,
        sums,
        coalesce(stated.is_total, false) as has_total,
        coalesce(sums.value > coalesce(stated.value, -1), false)
        and not (has_total and is_older(sums, stated))
        -- One place a hundred times the total is a slip, or a wider region's count.
        and not (has_total and sums.method = 'largest_part' and sums.value > 100 * greatest(stated.value, 1)) as uses_sum,
        -- A total that its parts exceed was for the one province that the description had kept to.
        uses_sum and coalesce(
            stated.method = 'total' and target = '' and stated.places = [] and sums.family = 'areas' and sums.method = 'sum_of_places'
            and not list_contains(sums.provinces, stated.setting), false
        ) and stated.setting is not null as adds_total
    from step_stated as stated
    full join step_sums as sums using (document_id, measure, target)
),

picked as (
    select
        document_id,
        measure,
        target,
        case when uses_sum then sums.value + if(adds_total, stated.value, 0) else stated.value end as value,
        case when not uses_sum then stated.low end as low,
        case when not uses_sum then stated.high end as high,
        if(uses_sum, least(sums.confidence, if(adds_total, stated.confidence, 1)), stated.confidence) as confidence,
        if(uses_sum, sums.as_of, stated.as_of) as as_of,
        if(uses_sum, sums.is_repeat, stated.is_repeat) as is_repeat,
        if(uses_sum, sums.method, stated.method) as method,
        if(uses_sum, sums.figure_ids || if(adds_total, stated.figure_ids, []), stated.figure_ids) as figure_ids,
        case
            when uses_sum then sums.places || if(adds_total, [stated.setting], [])
            -- A total that equals one place's figure is that place's.
            when stated.places = [] and sums.value = stated.value and len(sums.places) = 1 then sums.places
            else list_filter(stated.places, lambda place: place <> target)
        end as places,
        sums.family,
        not uses_sum and stated.lacks_addend as lacks_addend,
        has_total,
        coalesce(stated.is_revision, false) as is_revision,
        coalesce(stated.is_overall, false) as is_overall,
        has_total and (uses_sum or stated.method = 'sum_of_kinds') as exceeds_stated_total,
        coalesce(stated.has_part_above_total and not (uses_sum and sums.method <> 'largest_part'), false)
            as has_part_above_total
    from both_ways

    union all by name

    select
        document_id, measure, stated.setting as target,
        stated.value, stated.low, stated.high, stated.confidence, stated.as_of, stated.is_repeat, stated.method,
        stated.figure_ids, stated.places,
        stated.is_revision,
        stated.is_overall,
        true as has_total, false as exceeds_stated_total, false as has_part_above_total
    from both_ways
    where adds_total
),

by_addends as (
    select
        addends.*,
        -- A "total" that is one of the addends is none.
        picked.has_total and not list_has_any(addends.figure_ids, stated.figure_ids) as is_beside_total,
        is_beside_total as has_total,
        is_beside_total as exceeds_stated_total,
        picked.is_revision,
        picked.is_overall,
        false as has_part_above_total
    from step_addends as addends
    inner join picked using (document_id, measure, target)
    inner join step_stated as stated using (document_id, measure, target)
    where
        (addends.value > coalesce(picked.value, -1) or (addends.lacks_addend and addends.figure_ids = picked.figure_ids))
        and not (is_beside_total and is_older(addends, stated))
),

reported as (from picked anti join by_addends using (document_id, measure, target) union all by name from by_addends)

select reported.*, usable.appeal_code, usable.report_number, usable.published, usable.subject, usable.effect, usable.unit
from reported
inner join step_usable as usable on usable.figure_id = reported.figure_ids[1]
-- "No deaths in Ban" says nothing of the rest.
where not (reported.target = '' and reported.value is not distinct from 0 and len(reported.places) = 1)
