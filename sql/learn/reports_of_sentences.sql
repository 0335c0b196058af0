-- The reports that hold the given sentences, with all their sentences in order.
select
    documents.language,
    documents.published,
    documents.disaster_date,
    list(sentences.sentence_id order by sentences.position) as sentence_ids,
    list(sentences.text order by sentences.position) as texts
from documents
inner join sentences using (document_id)
where document_id in (select document_id from sentences where sentence_id in (select unnest($sentence_ids)))
group by document_id, documents.language, documents.published, documents.disaster_date
