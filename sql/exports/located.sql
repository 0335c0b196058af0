-- What the layouts share. A `place` is '' for the whole event, else a P-code, a country's code or an unmatched name.
create temporary macro place_of(pcode, name) as coalesce(pcode, '?' || name);

create temporary table located_places as
with named as (
    select appeal_code, '' as place, -1 as admin_level, iso3 from chosen_events
    union all by name
    select distinct on (appeal_code, place)
        appeal_code, place_of(pcode, name) as place, name, admin_level, pcode, parent_pcode, iso3
    from (from event_areas union all by name from area_impacts)
)

select named.* replace (coalesce(named.iso3, events.iso3) as iso3), events.iso3 is null as is_regional
from named
inner join chosen_events as events using (appeal_code)
cross join filters
-- Of a regional appeal, only what lies in the countries asked for.
where filters.countries = [] or list_contains(filters.countries, coalesce(events.iso3, named.iso3));

create temporary table located_impacts as
select
    stated.* exclude (name, admin_level, pcode, parent_pcode, iso3),
    places.* exclude (appeal_code, place),
    concat_ws('_', subject, effect, nullif(unit, 'count')) as measure,
    -- The figure in words, with all that a bare number would hide.
    concat(
        replace(concat_ws(' ', subject, effect), '_', ' '),
        ' ',
        coalesce(
            number_cell(low) || ' to ' || number_cell(high), number_cell(value), number_cell(low) || ' or more', 'uncounted'
        ),
        ' ' || nullif(unit, 'count'),
        ' (' || nullif(concat_ws(
            ', ', if(coverage = 'partial', 'partial: a lower bound', null), nullif(array_to_string(flags, ', '), '')
        ), '') || ')'
    ) as wording
from (
    select *, '' as place from impacts
    union all by name
    select *, place_of(pcode, name) as place from area_impacts
) as stated
inner join located_places as places using (appeal_code, place);

create temporary macro start_note(start_date, start_precision) as case
    when start_date is null then 'start not reported'
    when start_precision <> 'day' then 'start known to the ' || start_precision
end;
