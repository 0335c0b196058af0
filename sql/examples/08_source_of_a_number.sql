-- Which words of which report are behind a number? A sum gives a row for each part; a correction may have none.
select
    impacts.appeal_code,
    impacts.subject || ' ' || impacts.effect as impact,
    impacts.rule,
    figures.quote[figures.char_start + 1 : figures.char_end] as words,
    figures.quote,
    figures.page,
    documents.url,
    documents.sha256,
    documents.reader_version
from impacts
left join (select appeal_code, subject, effect, unit, unnest(figure_ids) as figure_id from impacts) as used
    using (appeal_code, subject, effect, unit)
left join figures using (figure_id)
left join documents using (document_id)
where impacts.value in (12000, 9150)  -- 9150 is in the demo
order by all
