-- One row an event: what the list of events needs, what its own view needs, and where its reports are.
with chosen as (
    select appeal_code, list(struct_pack(
        subject, effect, unit, value, low, high, confidence, figure_ids, rule, coverage, flags, as_of
    ) order by subject, effect, unit) as impacts
    from impacts
    group by appeal_code
),

listed_tolls as (
    select appeal_code, json_group_object(
        subject || '_' || effect, struct_pack(value, low, high, coverage, flags)
    ) as tolls
    from impacts
    where subject || ' ' || effect in (
        'people dead', 'people sick', 'people displaced', 'people affected', 'households affected', 'houses destroyed'
    )
    group by appeal_code
),

history as (
    select appeal_code, list(struct_pack(
        subject, effect, unit, document_id, as_of, value, low, high, method, is_repeat, is_chosen, figure_ids
    ) order by subject, effect, unit, report_number) as history
    from impact_history
    group by appeal_code
),

disputed as (
    select appeal_code, list(struct_pack(
        subject, effect, unit, document_id, cover_value, text_value, table_value, figure_ids
    ) order by subject, effect, unit, document_id) as conflicts
    from conflicts
    group by appeal_code
),

areas as (
    select
        appeal_code,
        list(struct_pack(name, admin_level, pcode, match) order by pcode nulls last, name) as areas,
        string_agg(concat_ws(' ', name, pcode), ' ' order by name, pcode) as area_words
    from event_areas
    group by appeal_code
),

by_area as (
    select appeal_code, list(struct_pack(
        name, admin_level, pcode, subject, effect, unit, value, low, high, figure_ids, rule, coverage, flags
    ) order by pcode, name, subject, effect, unit) as area_impacts
    from area_impacts
    group by appeal_code
),

corrected as (
    select appeal_code, list(struct_pack(
        subject, effect, unit, action, wrong_value, right_value, reason, figure_ids
    ) order by line) as corrections
    from corrections
    where is_applied
    group by appeal_code
),

quotes as (
    select
        figures.document_id,
        figures.origin,
        figures.quote,
        min(figures.page) as page,
        min(sentences.position) as position,
        list(to_json(struct_pack(
            figure_id, page := figures.page, char_start, char_end, subject, effect, subgroup, value, low, high, unit,
            qualifier, status, scope, place, as_of, confidence
        )) order by char_start, figure_id) as figures
    from figures
    left join sentences using (sentence_id)
    group by figures.document_id, figures.origin, figures.sentence_id, figures.quote
),

quoted as (
    select document_id, list(
        to_json(struct_pack(origin, quote, figures)) order by origin <> 'cover', position nulls last, page, quote
    ) as quotes
    from quotes
    group by document_id
),

reports as (
    select
        appeal_code,
        list(to_json(struct_pack(
            document_id, report_number, title, kind, published, language, status, error, quotes := coalesce(quotes, [])
        )) order by report_number) as reports,
        list((document_id, url, sha256) order by report_number) as sources
    from documents
    left join quoted using (document_id)
    group by appeal_code
)

select
    to_json(struct_pack(
        appeal_code, name, iso3, country, hazard, glide, storm_name, start_date, start_precision, end_date, area_words,
        tolls := coalesce(tolls, '{}')
    )) as summary,
    to_json(struct_pack(
        reports,
        impacts := coalesce(impacts, []),
        history := coalesce(history, []),
        conflicts := coalesce(conflicts, []),
        areas := coalesce(areas, []),
        area_impacts := coalesce(area_impacts, []),
        corrections := coalesce(corrections, [])
    )) as detail,
    sources
from events
inner join reports using (appeal_code)
left join chosen using (appeal_code)
left join listed_tolls using (appeal_code)
left join history using (appeal_code)
left join disputed using (appeal_code)
left join areas using (appeal_code)
left join by_area using (appeal_code)
left join corrected using (appeal_code)
order by appeal_code
