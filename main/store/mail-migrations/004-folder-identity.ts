export const folderIdentity = `
  -- Another folder of the account has or had the same UIDVALIDITY, which therefore does not tell which folder this is.
  ALTER TABLE mailboxes ADD COLUMN shares_numbering INTEGER NOT NULL DEFAULT 0;
  UPDATE mailboxes SET shares_numbering = 1 WHERE uid_validity != 0 AND (account_id, uid_validity) IN (
    SELECT account_id, uid_validity FROM mailboxes GROUP BY 1, 2 HAVING count(*) > 1
  );

  -- A path can pass from a hidden folder to a visible one; an id cannot. 0 stands for a folder that is gone.
  ALTER TABLE changes RENAME COLUMN mailbox_paths TO mailbox_ids;
  UPDATE changes SET mailbox_ids = (
    SELECT json_group_array(coalesce(mailboxes.id, 0)) FROM json_each(changes.mailbox_ids) logged
    LEFT JOIN mailboxes ON mailboxes.account_id = changes.account_id AND mailboxes.path = logged.value
  );
`;
