import { type Budget, pastLimit } from '../limits.ts';

/** What an `@property` rule says of a variable. */
export interface Registration {
  initial?: string;
  inherits: boolean;
}

interface Shared {
  budget: Budget;
  registered: Map<string, Registration>;
  depth: number;
}

const DEEPEST_REFERENCE = 100;
const CHARACTERS_PER_STEP = 10;

/** The index of the bracket that closes one opened before `start`. The end of the text closes all. */
function closingBracket(text: string, start: number): number {
  let depth = 1;
  for (let index = start; index < text.length; index++) {
    if (text[index] === '(') depth++;
    else if (text[index] === ')' && --depth === 0) return index;
  }
  return text.length;
}

/** The custom properties of one element. Each is worked out when first used, since most never are. */
export class Variables {
  readonly #shared: Shared;
  readonly #declared: Map<string, string>;
  readonly #parent?: Variables;
  readonly #known = new Map<string, string | undefined>();
  readonly #underWay: { name: string; isInCycle: boolean }[] = [];

  private constructor(shared: Shared, declared: Map<string, string>, parent?: Variables) {
    this.#shared = shared;
    this.#declared = declared;
    this.#parent = parent;
  }

  static root(registered: Map<string, Registration>, budget: Budget): Variables {
    return new Variables({ budget, registered, depth: 0 }, new Map());
  }

  child(declared: Map<string, string>): Variables {
    const isSame = declared.size === 0 && this.#shared.registered.size === 0;
    return isSame ? this : new Variables(this.#shared, declared, this);
  }

  /** Replaces each `var()`. Undefined if one has neither a value nor a fallback. */
  substitute(text: string): string | undefined {
    // Giving up quietly would let a long detour hide text.
    if (++this.#shared.depth > DEEPEST_REFERENCE) throw pastLimit('styleSteps');
    this.#pay(text);
    const reference = /(?<![\w-])var\(/g;
    let result = '';
    let end = 0;
    let isValid = true;
    for (let match; (match = reference.exec(text)); reference.lastIndex = end) {
      const closing = closingBracket(text, reference.lastIndex);
      const value = this.#referredTo(text.slice(reference.lastIndex, closing));
      isValid &&= value !== undefined;
      // The spaces keep two values from joining into one word.
      result += `${text.slice(end, match.index)} ${this.#pay(value ?? '')} `;
      end = closing + 1;
    }
    this.#shared.depth--;
    return isValid ? (result + text.slice(end)).trim() : undefined;
  }

  #pay(text: string): string {
    this.#shared.budget.spend('styleSteps', 1 + text.length / CHARACTERS_PER_STEP);
    return text;
  }

  #referredTo(inside: string): string | undefined {
    const comma = inside.indexOf(',');
    if (comma < 0) return this.#valueOf(inside.trim());
    return this.#valueOf(inside.slice(0, comma).trim()) ?? this.substitute(inside.slice(comma + 1));
  }

  #valueOf(name: string): string | undefined {
    if (this.#known.has(name)) return this.#known.get(name);
    const start = this.#underWay.findIndex((each) => each.name === name);
    if (start >= 0) {
      for (const each of this.#underWay.slice(start)) each.isInCycle = true;
      return undefined;
    }
    const attempt = { name, isInCycle: false };
    this.#underWay.push(attempt);
    const value = this.#compute(name);
    this.#underWay.pop();
    this.#known.set(name, attempt.isInCycle ? undefined : value);
    return this.#known.get(name);
  }

  #compute(name: string): string | undefined {
    const { initial, inherits = true } = this.#shared.registered.get(name) ?? {};
    const declared = this.#declared.get(name) ?? 'unset';
    if (declared === 'initial') return initial;
    if (!/^(inherit|unset|revert(-layer)?)$/.test(declared)) return this.substitute(declared) ?? initial;
    if (!inherits && declared !== 'inherit') return initial;
    // A loop, because the stack is already as deep as the page.
    let owner = this.#parent;
    while (inherits && owner && !owner.#declared.has(name) && !owner.#known.has(name)) {
      this.#shared.budget.spend('styleSteps');
      owner = owner.#parent;
    }
    return owner ? owner.#valueOf(name) : initial;
  }
}
