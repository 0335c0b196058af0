-- GO has a few codes of its own, so what the lake holds is known too.
select
    (select list(iso3) from (select iso3 from country_names union select iso3 from event_countries)) as countries,
    (select list(hazard order by hazard) from hazards) as hazards
