-- One row a quantity, as one report states it.
select figures.*
from stored.figures as figures
left join stored.sentences as sentences using (sentence_id)
order by figures.document_id, sentences.position nulls first, figures.char_start, figures.figure_id
