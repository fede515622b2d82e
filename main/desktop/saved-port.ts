import { existsSync, readFileSync } from 'node:fs';
import { parse, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { listeningPort } from '../../shared/port.ts';
import { DEFAULT_PORT } from '../../shared/status.ts';

const saved = z
  .record(z.string(), z.unknown())
  .transform((fields) =>
    Object.fromEntries(Object.entries(fields).map(([name, value]) => [name.trim().toLowerCase(), value])),
  )
  .pipe(
    z.union([
      z.object({ port: z.coerce.number().pipe(listeningPort) }),
      z.strictObject({}).transform(() => ({ port: DEFAULT_PORT })),
    ]),
  );

/** Undefined if the file is there but does not say. Clients know only one port, so no other may stand in for it. */
export function savedPort(file: string): number | undefined {
  if (!existsSync(file)) return DEFAULT_PORT;
  try {
    const errors: ParseError[] = [];
    const fields: unknown = parse(new TextDecoder().decode(readFileSync(file)), errors, { allowTrailingComma: true });
    return errors.length === 0 ? saved.safeParse(fields).data?.port : undefined;
  } catch {
    return undefined;
  }
}
