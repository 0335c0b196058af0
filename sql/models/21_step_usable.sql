-- The figures that count towards an event: observed, sure enough and not rejected, in one unit a subject.
with corrected as (
    select distinct on (figure_id) *
    from (select unnest(figure_ids) as figure_id, action, wrong_value, right_value, unit, line from corrections)
    order by figure_id, wrong_value is null, line desc
),

sentence_countries as (
    select sentence_id, list(distinct iso3) as countries from places where admin_level = 0 group by sentence_id
),

sentences_on_disease as (
    select sentence_id from figures where effect = 'sick' and status = 'observed' and sentence_id is not null
),

-- The admin-1 area that a description has kept to, up to each of its sentences.
settings as (
    select
        sentences.sentence_id,
        case when min(areas.province) over so_far = max(areas.province) over so_far then min(areas.province) over so_far end
            as setting
    from sentences
    left join (
        select sentence_id, coalesce(parent_pcode, pcode) as province from places where admin_level > 0
    ) as areas using (sentence_id)
    window so_far as (partition by sentences.document_id order by sentences.position)
)

select
    events.appeal_code,
    documents.document_id,
    documents.report_number,
    documents.published,
    figures.figure_id,
    figures.sentence_id,
    figures.origin,
    figures.subject,
    figures.effect,
    replace(figures.unit, 'acre', 'ha') as unit,
    measure_of(figures.subject, figures.effect, figures.unit) as measure,
    coalesce(hectares(corrected.right_value, corrected.unit), hectares(figures.value, figures.unit)) as value,
    case when corrected.action is null then hectares(figures.low, figures.unit) end as low,
    case when corrected.action is null then hectares(figures.high, figures.unit) end as high,
    case when corrected.action is null then figures.confidence else 1 end as confidence,
    corrected.action is not null as is_corrected,
    if(figures.is_increment, 'part', figures.scope) as scope,
    figures.subgroup,
    figures.as_of,
    figures.is_preliminary,
    figures.is_revision,
    figures.is_overall or figures.origin <> 'text' as is_overall,
    figures.is_increment,
    figures.is_addend,
    figures.qualifier,
    sentences.position,
    sentences.duplicate_of is not null as is_duplicate,
    -- An outbreak that is told of beside a flood has its own dead.
    events.hazard <> 'epidemic' and figures.effect = 'dead' and figures.sentence_id is not null
    and figures.sentence_id in (from sentences_on_disease) as is_of_side_event,
    -- In a national operation a country is no part of the event: it is the whole, or where refugees come from.
    case when places.admin_level is distinct from 0 or events.iso3 is null then coalesce(places.pcode, named.key) end
        as place,
    places.place_id,
    case when not figures.is_overall then settings.setting end as setting
from figures
inner join documents using (document_id)
inner join events using (appeal_code)
left join sentences using (sentence_id)
left join sentence_countries using (sentence_id)
left join corrected using (figure_id)
left join places using (figure_id)
left join stored.places as named using (place_id)
left join (select distinct * from settings) as settings on settings.sentence_id = figures.sentence_id
where
    figures.status = 'observed'
    and (figures.confidence >= 0.7 or corrected.action = 'override')
    and corrected.action is distinct from 'reject'
    -- "No new cases" and "110 arrivals a week" say nothing of the event's size.
    and (
        place is not null or figures.is_addend
        or not (figures.is_increment or (figures.scope = 'part' and figures.value is not distinct from 0))
    )
    -- What the same storm did in another country.
    -- Refugees are the exception: their country is where they came from.
    and not coalesce(figures.effect <> 'displaced' and (
        (places.admin_level = 0 and places.iso3 <> events.iso3)
        or (places.place_id is null and len(countries) > 1 and events.iso3 is not null)
    ), false)
