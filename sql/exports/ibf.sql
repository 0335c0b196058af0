-- 510's impact template: a row an event and a row an area. A row holds what no row within it holds, so that a sum by
-- event, country or province counts everything once.
create temporary table ibf as
with template_columns (measure, heading) as (
    values
    ('people_dead', 'people_dead'),
    ('people_injured', 'people_injured'),
    ('people_displaced', 'people_displaced'),
    ('people_affected', 'people_affected'),
    ('houses_destroyed', 'house_destroyed'),
    ('houses_damaged', 'house_damaged'),
    ('households_displaced', 'household_displaced'),
    ('households_affected', 'household_affected'),
    ('livestock_dead', 'livestock_lost'),
    ('livestock_affected', 'livestock_affected'),
    ('crops_destroyed_ha', 'lost_crops_ha')
),

structure_columns (subject, heading) as (
    values ('roads', 'road'), ('bridges', 'bridge'), ('schools', 'school'), ('health_facilities', 'hospital_health_center')
),

counts as (
    select
        appeal_code,
        place,
        coalesce(template_columns.heading, structure_columns.heading) as heading,
        -- A structure has one column for all harm. Destroyed and damaged exclude each other; the other effects hold both.
        greatest(sum(value) filter (effect in ('destroyed', 'damaged')), max(value)) as value
    from located_impacts
    left join template_columns using (measure)
    left join structure_columns on structure_columns.subject = located_impacts.subject and unit = 'count'
    -- An unmatched name may lie in any other place, so its figures are only told in the comments.
    where
        admin_level is not null and value is not null
        and coalesce(template_columns.heading, structure_columns.heading) is not null
    group by all
),

containers as (
    select appeal_code, place, unnest([parent_pcode, iso3, '']) as container, unnest([1, 2, 3]) as distance
    from located_places
    where place <> ''
),

counted_containers as (
    select counts.*, containers.container, containers.distance
    from counts
    inner join containers using (appeal_code, place)
    where containers.container <> counts.place and (appeal_code, container, heading) in (
        select (appeal_code, place, heading) from counts
    )
),

within as (
    select appeal_code, container as place, heading, round(sum(value), 2) as parts
    from (from counted_containers qualify distance = min(distance) over (partition by appeal_code, place, heading))
    group by all
),

-- Parts that exceed their total are from another day, or overlap. The total stands.
overruled as (
    select parts.appeal_code, parts.place, parts.heading
    from counted_containers as parts
    inner join (from counts inner join within using (appeal_code, place, heading) where parts > value) as totals
        on (totals.appeal_code, totals.place, totals.heading) = (parts.appeal_code, parts.container, parts.heading)
),

shares as (
    select
        appeal_code,
        place,
        heading,
        coalesce(parts <= value and parts > 0, false) as is_remainder,
        if(is_remainder, nullif(round(value - parts, 2), 0), value) as share
    from counts
    left join within using (appeal_code, place, heading)
    anti join overruled using (appeal_code, place, heading)
),

cells as (
    select
        appeal_code,
        place,
        map(list(heading), list(share)) as cell,
        'less what the rows within it hold: ' || string_agg(heading, ', ' order by heading) filter (is_remainder) as note
    from shares
    group by all
),

reported as (
    select appeal_code, place, 'reported: ' || string_agg(wording, ', ' order by measure) as note
    from located_impacts
    group by all
)

select
    -- 510's scripts look for "flood".
    replace(events.hazard, 'flash flood', 'flood') as disaster_type,
    coalesce(events.country, country_names.country, places.iso3) as country,
    coalesce(events.glide, events.appeal_code) as disaster_id,
    if(places.admin_level = 1, places.name, province_names.name) as adm1_name,
    if(places.admin_level = 1, places.pcode, places.parent_pcode) as adm1_pcode,
    if(places.admin_level = 2, places.name, null) as adm2_name,
    if(places.admin_level = 2, places.pcode, null) as adm2_pcode,
    null as adm3_name,
    null as adm3_pcode,
    if(places.admin_level is null, places.name, null) as location,
    cell['people_dead'] as people_dead,
    cell['people_injured'] as people_injured,
    cell['people_displaced'] as people_displaced,
    cell['people_affected'] as people_affected,
    cell['house_destroyed'] as house_destroyed,
    cell['house_damaged'] as house_damaged,
    cell['household_displaced'] as household_displaced,
    cell['household_affected'] as household_affected,
    cell['livestock_lost'] as livestock_lost,
    cell['livestock_affected'] as livestock_affected,
    cell['lost_crops_ha'] as lost_crops_ha,
    cell['road'] as road,
    cell['bridge'] as bridge,
    cell['school'] as school,
    null as sewerage_latrine,
    null as aqueduct,
    null as wall,
    cell['hospital_health_center'] as hospital_health_center,
    null as drainage,
    null as institution_church_mosque,
    null as industry,
    null as energy,
    null as communication,
    null as agriculture,
    if(events.start_precision = 'day', events.start_date, null) as date_event,
    left(events.start_date::varchar, case events.start_precision when 'year' then 4 when 'month' then 7 else 10 end)
        as start_date_event,
    events.end_date as end_date_event,
    events.last_published as date_recorded,
    'IFRC' as data_source,
    events.appeal_code as data_source_other,
    events.url as data_source_url,
    nullif(concat_ws(
        ' | ',
        if(events.hazard = 'flash flood', events.hazard, null),
        'storm ' || events.storm_name,
        start_note(events.start_date, events.start_precision),
        reported.note,
        cells.note
    ), '') as comments,
    null as data_quality_score
from located_places as places
inner join chosen_events as events using (appeal_code)
left join cells using (appeal_code, place)
left join reported using (appeal_code, place)
left join country_names on country_names.iso3 = places.iso3
left join province_names on province_names.pcode = places.parent_pcode
order by events.appeal_code, places.place <> '', places.iso3, places.admin_level is null, adm1_pcode nulls first, places.place
