-- How many died in each district, with nobody counted twice?
-- A province's row includes its districts, so keep to one admin level. Districts need not add up to the event.
select
    appeal_code,
    areas.parent_pcode,
    areas.pcode,
    areas.name,
    areas.value,
    areas.coverage,
    impacts.value as whole_event
from area_impacts as areas
left join impacts using (appeal_code, subject, effect, unit)
where areas.admin_level = 2 and subject = 'people' and effect = 'dead'
order by appeal_code, areas.pcode
