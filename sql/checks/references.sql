select 'figures.document_id' as reference, figure_id as key
from figures anti join documents using (document_id)

union all

select 'figures.sentence_id', figure_id
from figures anti join sentences using (sentence_id)
where sentence_id is not null

union all

select 'sentences.document_id', sentence_id
from stored.sentences anti join documents using (document_id)
