import type { z } from 'zod';

/** How a kind of record stands in for what neither it nor the last good copy can give. */
export interface Mending<Value> {
  /** The strictest value of each field that a record can do without. */
  fallback?: object;
  /** Makes up for lost fields that have no strictest value, such as a block list. */
  compensate?(value: Value, lostFields: string[]): Value;
}

export interface Mended<Value> {
  value: Value;
  /** Those that the last good copy did not have either, such as `policy.maxRecipients`. */
  lostFields: string[];
}

type Path = PropertyKey[];

const MOST_FIELDS = 100;

function at(value: unknown, path: Path): unknown {
  return path.reduce<unknown>((inner, name) => (inner instanceof Object ? Reflect.get(inner, name) : undefined), value);
}

function withField(value: unknown, [name, ...rest]: Path, field: unknown): unknown {
  return name === undefined ? field : { ...(value as object), [name]: withField(at(value, [name]), rest, field) };
}

/** The fields that fail. A list counts as one field. */
function failingFields(schema: z.ZodType, value: unknown): Path[] {
  return (schema.safeParse(value).error?.issues ?? []).map(({ path }) => {
    const inList = path.findIndex((name) => typeof name === 'number');
    return inList < 0 ? path : path.slice(0, inList);
  });
}

/** Keeps each field that can be read, and takes the others from `lastGood`, or else the fallback. Undefined if one is in neither. */
export function mendRecord<Value>(
  schema: z.ZodType<Value>,
  stored: unknown,
  lastGood: unknown,
  { fallback, compensate }: Mending<Value>,
): Mended<Value> | undefined {
  const lostFields: string[] = [];
  let record = stored;
  for (let round = 0; round < MOST_FIELDS; round++) {
    const [path] = failingFields(schema, record);
    if (!path) {
      const value = schema.parse(record);
      return { value: compensate?.(value, lostFields) ?? value, lostFields };
    }
    const fits = (field: unknown): boolean =>
      field !== undefined &&
      !failingFields(schema, withField(record, path, field)).some((other) =>
        path.every((name, index) => other[index] === name),
      );
    let field = at(lastGood, path);
    if (!fits(field)) {
      const found = at(record, path);
      if (at(fallback, path) === undefined) return undefined;
      const readable = Array.isArray(found) ? found.filter((entry) => fits([entry])) : undefined;
      field = fits(readable) ? readable : at(fallback, path);
      lostFields.push(path.join('.'));
    }
    record = withField(record, path, field);
  }
  return undefined;
}
