export const hiddenFileText = `
  ALTER TABLE attachment_texts ADD COLUMN has_hidden_text INTEGER NOT NULL DEFAULT 0;

  -- What was kept of these kinds of file may hold hidden text, so they are read again.
  UPDATE attachment_texts SET text = NULL WHERE attachment_id IN (
    SELECT id FROM attachments
    WHERE content_type LIKE '%wordprocessingml%' OR content_type LIKE '%html%' OR content_type LIKE 'message/%'
      OR filename LIKE '%.do__' OR filename LIKE '%htm' OR filename LIKE '%html' OR filename LIKE '%.eml'
      OR filename LIKE '%.mht'
  );
  -- A large file is read when it is asked for, so it must not wait for the indexer.
  DELETE FROM attachment_texts WHERE text IS NULL AND attachment_id IN (SELECT id FROM attachments WHERE NOT downloaded);
`;
