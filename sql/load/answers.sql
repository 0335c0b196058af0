insert into given_answers by name from read_parquet($path)
