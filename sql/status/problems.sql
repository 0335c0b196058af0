select appeal_code as appeal, title as report, status, error as cause
from documents
where status <> 'parsed'
order by status, published desc nulls last, document_id
