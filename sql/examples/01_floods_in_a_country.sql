-- Which floods has Uganda had since 2010, and how bad was each?
select appeal_code, name, start_date, start_precision, people_dead, people_affected, partial_measures
from event_impacts
where
    iso3 in ('UGA', 'XAA')  -- XAA is the demo's country
    and hazard in ('flood', 'flash flood')
    and coalesce(start_date, operation_start) >= date '2010-01-01'

union all by name

-- A regional operation has no `iso3`. It shows with this country's share, not with its total.
select
    events.appeal_code,
    events.name,
    events.start_date,
    events.start_precision,
    max(share.value) filter (share.effect = 'dead') as people_dead,
    max(share.value) filter (share.effect = 'affected') as people_affected,
    coalesce(list('people_' || share.effect order by share.effect) filter (share.coverage = 'partial'), [])
        as partial_measures
from events
inner join (select distinct appeal_code, iso3 from event_areas) as hit using (appeal_code)
left join area_impacts as share
    on share.appeal_code = events.appeal_code and share.pcode = hit.iso3 and share.subject = 'people'
where
    events.iso3 is null
    and hit.iso3 in ('UGA', 'XAA')
    and events.hazard in ('flood', 'flash flood')
    and coalesce(events.start_date, events.operation_start) >= date '2010-01-01'
group by events.appeal_code, events.name, events.start_date, events.start_precision, hit.iso3

order by start_date, appeal_code
