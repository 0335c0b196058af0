-- One row an area that an event hit, with or without a number. A name that fits no one area stays, without a P-code.
with hit as (
    select
        places.*,
        events.appeal_code,
        documents.report_number,
        coalesce(places.pcode, named.key) as place
    from places
    inner join stored.places as named using (place_id)
    inner join documents on documents.document_id = places.document_id
    inner join events using (appeal_code)
    where
        (named.probability >= 0.7 or places.admin_level = 0)
        and (places.figure_id is null or places.figure_id in (select figure_id from step_usable where value is distinct from 0))
        and (places.admin_level is distinct from 0 or events.iso3 is null)
)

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
order by appeal_code, place, match = 'similar', report_number, sentence_id nulls last, place_id
