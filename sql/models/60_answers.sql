-- One row a question and a report: the latest answer of `impactlake ask`. Its sentence is found by its words, since
-- a sentence's id can change with the reader.
with latest as (
    select distinct on (lower(question), document_id) *
    from given_answers
    order by lower(question), document_id, asked_at desc
),

quoted as (
    select distinct on (document_id, text) document_id, text as quote, sentence_id
    from sentences
    semi join latest on (latest.document_id, latest.quote) = (sentences.document_id, sentences.text)
    order by document_id, text, position
)

select
    latest.question,
    document_id,
    documents.appeal_code,
    latest.outcome,
    latest.value,
    latest.low,
    latest.high,
    latest.confidence,
    quoted.sentence_id,
    latest.page,
    quote,
    latest.model,
    latest.asked_at
from latest
inner join documents using (document_id)
left join quoted using (document_id, quote)
order by latest.question, documents.appeal_code, documents.report_number, document_id
