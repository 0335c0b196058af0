-- Each key that a row names, and that the table it points to lacks.
with named as (
    select 'documents' as table_name, appeal_code from documents
    union all by name
    select 'sentences' as table_name, document_id, duplicate_of as sentence_id from sentences
    union all by name
    select 'figures' as table_name, document_id, sentence_id from figures
    union all by name
    select 'events' as table_name, hazard from events
    union all by name
    select 'places' as table_name, document_id, sentence_id, [figure_id] as figure_ids from places
    union all by name
    -- A correction may name an event that the lake does not have yet.
    select 'corrections' as table_name, figure_ids from corrections
    union all by name
    select 'event_areas' as table_name, appeal_code, document_id, sentence_id from event_areas
    union all by name
    select 'impacts' as table_name, appeal_code, figure_ids from impacts
    union all by name
    select 'event_impacts' as table_name, appeal_code from event_impacts
    union all by name
    select 'area_impacts' as table_name, appeal_code, figure_ids from area_impacts
    union all by name
    select 'impact_history' as table_name, appeal_code, document_id, figure_ids from impact_history
    union all by name
    select 'conflicts' as table_name, appeal_code, document_id, figure_ids from conflicts
    union all by name
    select 'go_comparison' as table_name, appeal_code from go_comparison
    union all by name
    select 'answers' as table_name, appeal_code, document_id, sentence_id from answers
),

missing as (
    select table_name, 'events' as points_to, appeal_code as key from named anti join events using (appeal_code)
    union
    select table_name, 'hazards', hazard from named anti join hazards using (hazard)
    union
    select table_name, 'documents', document_id from named anti join documents using (document_id)
    union
    select table_name, 'sentences', sentence_id from named anti join sentences using (sentence_id)
    union
    select table_name, 'figures', figure_id
    from (select table_name, unnest(figure_ids) as figure_id from named) anti join figures using (figure_id)
)

select * from missing where key is not null order by all
