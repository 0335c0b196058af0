-- One row a sentence. A copy points to the oldest sentence of its operation with the same fingerprint.
with in_operation as (
    select sentences.*, coalesce(documents.appeal_code, document_id) as operation, documents.report_number
    from stored.sentences as sentences
    inner join documents using (document_id)
),

oldest as (
    select operation, fingerprint, arg_min(sentence_id, (report_number, position)) as oldest_copy
    from in_operation
    group by all
)

select
    sentence_id,
    document_id,
    position,
    page,
    text,
    is_impact,
    probability,
    nullif(oldest_copy, sentence_id) as duplicate_of
from in_operation
inner join oldest using (operation, fingerprint)
order by document_id, position
