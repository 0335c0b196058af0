-- How many people were displaced, if a report counts only families? The estimate stays in a column of its own.
select
    appeal_code,
    people_displaced,
    households_displaced,
    5 as assumed_household_size,  -- use your country's
    case when people_displaced is null then households_displaced * assumed_household_size end as people_estimated
from event_impacts
where people_displaced is not null or households_displaced is not null
order by appeal_code
