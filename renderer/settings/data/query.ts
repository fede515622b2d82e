import pLimit from 'p-limit';
import { useEffect, useState } from 'react';
import type { Answer } from '../../../shared/calls/call.ts';
import type { Topic } from '../../../shared/host.ts';
import { messageOf } from '../../common/format.ts';
import { api, ask } from './api.ts';

const RETRY_MS = 2000;
/** A sync or a busy agent reports changes all the time, and each reload takes a turn of the engine from them. */
const RELOAD_EVERY_MS = 500;

export interface Query<Value> {
  /** Must keep its identity between renders, as must the query itself. */
  load(): Promise<Answer<Value>>;
  topics: Topic[];
}

export interface Loaded<Value> {
  /** The last good value, which stays while a newer one loads or fails. */
  value?: Value;
  error?: string;
}

const reloaders = new Set<() => Promise<void>>();

/** Loads now, and again whenever one of the query's topics changes. */
export function useQuery<Value>(query: Query<Value>): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});

  useEffect(() => {
    let wanted = true;
    const reload = coalesced(async () => {
      if (!wanted) return;
      try {
        const value = await ask(query.load());
        if (wanted) setLoaded({ value });
      } catch (error) {
        if (wanted) setLoaded(({ value }) => ({ value, error: messageOf(error) }));
        setTimeout(reload, RETRY_MS);
      }
    });
    const reloadSoon = coalesced(() => reload().then(() => pause(RELOAD_EVERY_MS)));
    const stopListening = api.onChanged((topic) => query.topics.includes(topic) && void reloadSoon());
    reloaders.add(reload);
    void reload();
    return () => {
      wanted = false;
      reloaders.delete(reload);
      stopListening();
    };
  }, [query]);

  return loaded;
}

/** Like `ask`, but settles only once everything on screen shows the call's effect. */
export async function change<Value>(call: Promise<Answer<Value>>): Promise<Value> {
  try {
    return await ask(call);
  } finally {
    await Promise.all([...reloaders].map((reload) => reload()));
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Runs one at a time; all requests made during a run share the next one. */
function coalesced(work: () => Promise<void>): () => Promise<void> {
  const inTurn = pLimit(1);
  let next = Promise.resolve();
  return () => {
    if (inTurn.pendingCount === 0) next = inTurn(work);
    return next;
  };
}
