-- How many houses did each tropical cyclone destroy, and how many did it only damage?
select
    storm_name,
    year(start_date) as year,
    iso3,
    houses_destroyed,
    houses_damaged,
    houses_damaged_or_destroyed,  -- one number for both, which may include the two above
    partial_measures,
    appeal_code
from event_impacts
where hazard = 'cyclone'
order by start_date, appeal_code
