-- One row an area that an event hit, with or without a number. A name that fits no one area stays, without a P-code.
with hit as (
    select
        places.*,
        events.appeal_code,
        documents.report_number,
        coalesce(places.pcode, named.key) as place,
        places.kind is null and places.figure_id is null and named.probability < 0.8 as is_weak
    from places
    inner join stored.places as named using (place_id)
    inner join documents on documents.document_id = places.document_id
    inner join events using (appeal_code)
    where
        (named.probability >= 0.55 or places.admin_level = 0)
        and (places.figure_id is null or places.figure_id in (select figure_id from step_usable where value is distinct from 0))
        and (places.admin_level is distinct from 0 or events.iso3 is null)
),

provinces as (select appeal_code, list(distinct pcode) as pcodes from hit where admin_level = 1 group by appeal_code)

select distinct on (appeal_code, place)
    appeal_code,
    name,
    admin_level,
    pcode,
    parent_pcode,
    iso3,
    match,
    document_id,
    sentence_id
from hit
left join provinces using (appeal_code)
-- A district far from the provinces that were hit more likely shares its name with a village in them.
where not coalesce(is_weak and not list_contains(provinces.pcodes, parent_pcode), false)
order by appeal_code, place, match = 'similar', report_number, sentence_id nulls last, place_id
