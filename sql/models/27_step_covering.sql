-- Each report's figure, and whether it is for some places only and leaves out one that was hit.
with hit as (
    select appeal_code, pcode as place, parent_pcode, iso3, 'areas' as family from event_areas where pcode is not null
    union
    select documents.appeal_code, summands.target, summands.parent_pcode, summands.iso3, summands.family
    from step_summands as summands
    inner join documents using (document_id)
    where summands.value > 0
),

-- A figure for some places covers those, what lies in them, and the province and country that they lie in.
counted as (
    select
        reported.appeal_code, reported.document_id, reported.measure, reported.target, reported.places, reported.family,
        list_distinct(reported.places || list(hit.parent_pcode) || list(hit.iso3)) as covered
    from step_report_figures as reported
    left join hit on hit.appeal_code = reported.appeal_code and list_contains(reported.places, hit.place)
    where reported.places <> []
    group by reported.appeal_code, reported.document_id, reported.measure, reported.target, reported.places, reported.family
),

incomplete as (
    select distinct counted.document_id, counted.measure, counted.target
    from counted
    inner join hit using (appeal_code)
    where
        (counted.target = '' or counted.target in (hit.parent_pcode, hit.iso3))
        and hit.family in ('areas', counted.family)
        and not list_contains(counted.covered, hit.place)
        and not list_has_any(counted.places, [hit.parent_pcode, hit.iso3])
)

select reported.*, incomplete.target is not null as leaves_places_out
from step_report_figures as reported
left join incomplete using (document_id, measure, target)
