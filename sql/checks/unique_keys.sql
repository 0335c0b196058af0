-- A check returns the rows that break it.
with keys as (
    select 'documents' as table_name, document_id as key from documents
    union all
    select 'sentences', sentence_id from sentences
    union all
    select 'figures', figure_id from figures
    union all
    select 'events', appeal_code from events
    union all
    select 'impacts', concat_ws(' ', appeal_code, subject, effect, unit) from impacts
)

select table_name, key
from keys
group by all
having count(*) > 1
