-- The events that pass the filters, and the keys of all that belongs to them.
create temporary table event_countries as
select appeal_code, iso3 from events where iso3 is not null
union
-- A regional appeal is in each country that it has areas in.
select events.appeal_code, areas.iso3
from (select appeal_code, iso3 from event_areas union select appeal_code, iso3 from area_impacts) as areas
inner join events using (appeal_code)
where events.iso3 is null and areas.iso3 is not null;

create temporary table chosen_countries as
select event_countries.*
from event_countries, filters
where filters.countries = [] or list_contains(filters.countries, iso3);

create temporary table chosen_events as
with reports as (
    select
        appeal_code,
        min(published) as first_published,
        max(published) as last_published,
        arg_max(url, report_number) as url
    from documents
    group by appeal_code
)

select
    events.*,
    reports.last_published,
    reports.url,
    -- Without a start, the first day by which the event is known to have begun. A GLIDE number holds a year.
    coalesce(start_date, least(operation_start, reports.first_published, (glide[4:7] || '-12-31')::date))
        as known_date,
    case start_precision
        when 'month' then last_day(start_date)
        when 'year' then make_date(year(start_date), 12, 31)
        else known_date
    end as latest_start
from events
left join reports using (appeal_code)
cross join filters
where
    (filters.countries = [] or appeal_code in (select appeal_code from chosen_countries))
    and (filters.hazards = [] or list_contains(filters.hazards, hazard))
    and (filters.since is null or latest_start >= filters.since);

create temporary view chosen_appeal_codes as select appeal_code from chosen_events;

create temporary view chosen_go_event_ids as select go_event_id from chosen_events;

create temporary view chosen_document_ids as
select document_id from documents semi join chosen_events using (appeal_code);

create temporary view chosen_sentence_ids as
select sentence_id from sentences semi join chosen_document_ids using (document_id);

create temporary view chosen_figure_ids as
select figure_id from figures semi join chosen_document_ids using (document_id);
