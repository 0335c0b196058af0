-- Where and when did Mali flood, by cercle, so that a forecast can be scored? An area needs no count to be listed.
select
    areas.pcode,
    areas.name,
    areas.parent_pcode,
    events.start_date,
    events.start_precision,
    events.end_date,  -- NULL unless a report states it
    events.appeal_code
from event_areas as areas
inner join events using (appeal_code)
where
    areas.iso3 in ('MLI', 'XAA')  -- XAA is the demo's country
    and areas.admin_level = 2
    and events.hazard in ('flood', 'flash flood')
order by events.start_date, areas.pcode
