-- EM-DAT's layout of 2020, which CLIMADA reads: a row an event and country. The last two columns are ours.
create temporary table emdat as
with totals as (
    select
        appeal_code,
        iso3,
        sum(value) filter (measure = 'people_dead')::bigint as dead,
        sum(value) filter (measure = 'people_missing')::bigint as missing,
        sum(value) filter (measure = 'people_injured')::bigint as injured,
        sum(value) filter (measure = 'people_affected')::bigint as affected,
        sum(value) filter (measure = 'people_homeless')::bigint as homeless,
        -- EM-DAT's sums. "Nobody is missing" alone does not say that nobody died.
        list_sum([dead, nullif(missing, 0)]) as deaths,
        list_sum([affected, nullif(injured, 0), nullif(homeless, 0)]) as total_affected,
        sum(value) filter (measure = 'money_damaged_USD') / 1000 as damages,
        'reported: ' || string_agg(wording, ', ' order by measure) as note
    from located_impacts
    where place = if(is_regional, iso3, '')
    group by appeal_code, iso3
),

locations as (
    select appeal_code, iso3, string_agg(name, ', ' order by admin_level, name) as names
    from located_places
    where admin_level > 0 or admin_level is null
    group by all
),

subtypes (hazard, subtype) as (
    values
    ('flash flood', 'Flash flood'),
    ('cyclone', 'Tropical cyclone'),
    ('drought', 'Drought'),
    ('earthquake', 'Ground movement'),
    ('tsunami', 'Tsunami'),
    ('landslide', 'Landslide'),
    ('cold wave', 'Cold wave'),
    ('heat wave', 'Heat wave'),
    ('fire', 'Fire')
)

-- CLIMADA drops a row with under nine cells; ten of these are never empty.
select
    concat_ws('-', year(known_date), appeal_code, iso3) as "Dis No",
    year(known_date) as "Year",
    appeal_code as "Seq",
    case when emdat_code like 'nat-%' then 'Natural' when emdat_type is not null then 'Technological' else 'Other' end
        as "Disaster Group",
    case emdat_code[:7]
        when 'nat-hyd' then 'Hydrological'
        when 'nat-met' then 'Meteorological'
        when 'nat-cli' then 'Climatological'
        when 'nat-geo' then 'Geophysical'
        when 'nat-bio' then 'Biological'
    end as "Disaster Subgroup",
    coalesce(emdat_type, upper(hazard[1]) || hazard[2:]) as "Disaster Type",
    subtype as "Disaster Subtype",
    null as "Disaster Subsubtype",
    coalesce(storm_name, name, appeal_code) as "Event Name",
    null as "Entry Criteria",
    coalesce(events.country, country_names.country, iso3) as "Country",
    iso3 as "ISO",
    null as "Region",
    null as "Continent",
    locations.names as "Location",
    null as "Origin",
    null as "Associated Dis",
    null as "Associated Dis2",
    null as "OFDA Response",
    'Yes' as "Appeal",
    null as "Declaration",
    null as "Aid Contribution",
    null as "Dis Mag Value",
    null as "Dis Mag Scale",
    null as "Latitude",
    null as "Longitude",
    null as "Local Time",
    null as "River Basin",
    year(start_date) as "Start Year",
    if(start_precision in ('day', 'month'), month(start_date), null) as "Start Month",
    if(start_precision = 'day', day(start_date), null) as "Start Day",
    year(end_date) as "End Year",
    month(end_date) as "End Month",
    day(end_date) as "End Day",
    deaths as "Total Deaths",
    injured as "No Injured",
    affected as "No Affected",
    homeless as "No Homeless",
    total_affected as "Total Affected",
    null as "Reconstruction Costs ('000 US$)",
    null as "Insured Damages ('000 US$)",
    damages as "Total Damages ('000 US$)",
    null as "CPI",
    glide as "Glide",
    concat_ws(
        ' | ',
        start_note(start_date, start_precision),
        if(dead is null and deaths > 0, 'Total Deaths is only the missing', null),
        if(affected is null and total_affected > 0, 'Total Affected is only the injured and homeless', null),
        coalesce(totals.note, 'no count reported')
    ) as "Notes"
from chosen_countries
inner join (select * exclude (iso3) from chosen_events) as events using (appeal_code)
left join totals using (appeal_code, iso3)
left join locations using (appeal_code, iso3)
left join country_names using (iso3)
left join hazards using (hazard)
left join subtypes using (hazard)
where known_date is not null
order by "Dis No"
