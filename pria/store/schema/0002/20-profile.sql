-- NULL where the text says too little to tell.
ALTER TABLE analyses ADD COLUMN language TEXT;
-- These spare a reading of the embeddings.
CREATE INDEX analyses_by_model ON analyses (model);
CREATE INDEX analyses_by_language ON analyses (language);
