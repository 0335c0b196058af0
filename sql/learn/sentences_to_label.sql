-- The sentences that the classifier judged, each once an operation. A report with no appeal code is its own operation.
select
    sentences.sentence_id,
    sentences.text,
    coalesce(documents.appeal_code, documents.document_id) as operation,
    sentences.probability
from sentences
inner join documents using (document_id)
where sentences.probability is not null and sentences.duplicate_of is null
order by sentences.sentence_id
