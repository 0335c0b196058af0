-- Each report's figure, and whether it is for some places only and leaves out one that was hit.
with hit as (
    select appeal_code, pcode as place, parent_pcode, iso3, 'areas' as family from event_areas where pcode is not null
    union
    select documents.appeal_code, summands.target, summands.parent_pcode, summands.iso3, summands.family
    from step_summands as summands
    inner join documents using (document_id)
    where summands.value > 0
),

counted as (select appeal_code, document_id, measure, target, unnest(places) as place from step_report_figures),

-- A figure for a place also covers the province and country that the place lies in.
covered as (
    select document_id, measure, target, unnest([place, hit.parent_pcode, hit.iso3]) as place
    from counted
    left join hit using (appeal_code, place)
),

to_cover as (
    select reported.document_id, reported.measure, reported.target, hit.place, hit.parent_pcode, hit.iso3
    from step_report_figures as reported
    inner join hit using (appeal_code)
    where
        reported.places <> []
        and (reported.target = '' or reported.target in (hit.parent_pcode, hit.iso3))
        and hit.family in ('areas', reported.family)
),

-- It covers what lies in the place, too.
incomplete as (
    select distinct document_id, measure, target
    from to_cover
    anti join covered using (document_id, measure, target, place)
    anti join (select * rename (place as parent_pcode) from counted) using (document_id, measure, target, parent_pcode)
    anti join (select * rename (place as iso3) from counted) using (document_id, measure, target, iso3)
)

select reported.*, incomplete.target is not null or coalesce(reported.lacks_addend, false) as leaves_places_out
from step_report_figures as reported
left join incomplete using (document_id, measure, target)
