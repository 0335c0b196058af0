-- A check returns the rows that break it. Those of this folder stop a publish.
with keys as (
    select 'documents' as table_name, document_id as key from documents
    union all
    select 'sentences', sentence_id from sentences
    union all
    select 'figures', figure_id from figures
    union all
    select 'hazards', hazard from hazards
    union all
    select 'events', appeal_code from events
    union all
    select 'places', place_id from places
    union all
    select 'corrections', line::varchar from corrections
    union all
    select 'event_areas', concat_ws(' ', appeal_code, pcode, name) from event_areas
    union all
    select 'impacts', concat_ws(' ', appeal_code, subject, effect, unit) from impacts
    union all
    select 'event_impacts', appeal_code from event_impacts
    union all
    select 'area_impacts', concat_ws(' ', appeal_code, pcode, name, subject, effect, unit) from area_impacts
    union all
    select 'impact_history', concat_ws(' ', document_id, subject, effect, unit) from impact_history
    union all
    select 'conflicts', concat_ws(' ', document_id, subject, effect, unit) from conflicts
    union all
    select 'answers', concat_ws(' ', document_id, question) from answers
)

select table_name, key, count(*) as rows
from keys
group by all
having count(*) > 1 or key is null
order by all
