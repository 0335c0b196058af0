-- How do I find these events in EM-DAT or Montandon, and see which they lack?
-- Left join your copy of either: on `glide` or `go_event_id`, else on country, hazard code and a date nearby.
select
    appeal_code,
    glide,
    go_event_id,
    iso3,
    hazards.emdat_code,
    hazards.undrr_code,
    start_date,
    start_precision,
    -- EM-DAT counts the missing among the dead.
    coalesce(people_dead + people_missing, people_dead, people_missing) as dead_or_missing,
    people_affected
from event_impacts
inner join hazards using (hazard)
order by appeal_code
