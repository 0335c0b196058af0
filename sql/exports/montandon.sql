-- STAC items with the Monty extension: one for each event, then one for each of its impacts.
create temporary table montandon_impacts as
select
    *,
    case
        when subject in ('people', 'households', 'schools', 'roads', 'crops', 'buildings') then subject
        when subject = 'houses' then 'buildings'
        when subject = 'health_facilities' then 'hospitals'
        when subject = 'livestock' then 'cattle'
        when subject = 'money' then if(unit in ('USD', 'EUR'), 'global_currency', 'local_currency')
    end as category,
    case
        when subject = 'money' then 'cost'
        when effect in ('missing', 'injured', 'evacuated', 'homeless', 'destroyed', 'damaged') then effect
        when effect = 'dead' then 'death'
        when effect = 'displaced' then 'displaced_total'
        when effect = 'affected' then 'affected_total'
        else 'unspecified'
    end as type
from located_impacts
where admin_level <= 0
-- A regional appeal's total or its countries' figures, never both.
qualify place = '' or not bool_or(place = '' and value is not null) over (partition by appeal_code, measure);

create temporary macro instant(day, clock) as day::varchar || 'T' || clock || 'Z';

create temporary macro stac_item(id, url, properties) as json_object(
    'type', 'Feature',
    'stac_version', '1.1.0',
    'stac_extensions', ['https://ifrcgo.org/monty-stac-extension/v1.3.0/schema.json'],
    'id', id,
    'geometry', null,
    'properties', properties,
    'links', if(url is null, [], [{'rel': 'via', 'href': url}]),
    'assets', json_object()
);

create temporary table montandon as
with countries as (select appeal_code, list(iso3 order by iso3) as codes from chosen_countries group by all),

areas as (select appeal_code, list(pcode order by pcode) as pcodes from located_places where admin_level > 0 group by all),

described as (
    select
        events.*,
        coalesce(name, appeal_code) as title,
        coalesce(countries.codes, []) as country_codes,
        areas.pcodes,
        {
            -- A month or a year is a span, not its first day.
            'datetime': if(latest_start = known_date, instant(known_date, '00:00:00'), null),
            'start_datetime': instant(known_date, '00:00:00'),
            'end_datetime': instant(greatest(end_date, latest_start), '23:59:59'),
            'impactlake:start_precision': coalesce(start_precision, 'unknown'),
            'monty:src_event_id': appeal_code,
            'monty:episode_number': 1,
            'monty:hazard_codes': list_filter([undrr_code, glide_code, emdat_code], lambda code: code is not null),
            'monty:corr_id': upper(concat_ws(
                '-', strftime(known_date, '%Y%m%d'), countries.codes[1], coalesce(emdat_code, glide_code), 1, 'GCDB'
            ))
        } as shared
    from chosen_events as events
    left join countries using (appeal_code)
    left join areas using (appeal_code)
    left join hazards using (hazard)
    where known_date is not null
),

items as (
    select appeal_code, 'impactlake-event-' || appeal_code as id, url, to_json(struct_concat(shared, {
        'roles': ['event', 'source'],
        'title': title,
        'description': concat_ws(', ', hazard, start_note(start_date, start_precision)),
        'monty:country_codes': country_codes,
        'impactlake:glide': glide,
        'impactlake:go_event_id': go_event_id,
        'impactlake:storm_name': storm_name,
        'impactlake:end_date': end_date,
        'impactlake:pcodes': coalesce(pcodes, [])
    })) as properties
    from described
    union all
    select appeal_code, concat_ws('-', 'impactlake-impact', appeal_code, nullif(place, ''), measure), url, to_json(struct_concat(shared, {
        'roles': ['impact', 'source'],
        'title': title || ': ' || replace(measure, '_', ' '),
        'monty:country_codes': if(place = '', country_codes, [place]),
        'monty:impact_detail': {
            'category': category,
            'type': type,
            'value': number_cell(value)::json,
            'unit': unit,
            'estimate_type': 'secondary',
            'description': wording
        },
        'impactlake:subject': subject,
        'impactlake:effect': effect,
        'impactlake:coverage': coverage,
        'impactlake:confidence': confidence,
        'impactlake:figure_ids': figure_ids
    }))
    from montandon_impacts
    inner join described using (appeal_code)
    where category is not null and value is not null
)

select stac_item(id, url, properties) as item
from items
order by appeal_code, id
