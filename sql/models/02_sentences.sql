-- One row a sentence. A copy points to the oldest sentence of its operation with the same fingerprint.
with copies as (
    select
        sentences.*,
        first_value(sentences.sentence_id) over (
            partition by coalesce(documents.appeal_code, documents.document_id), sentences.fingerprint
            order by documents.report_number, sentences.position
        ) as oldest_copy
    from stored.sentences as sentences
    inner join documents using (document_id)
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
from copies
order by document_id, position
