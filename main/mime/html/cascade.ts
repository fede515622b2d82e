import { compile, type Options } from 'css-select';
import { isTraversal, parse, type Selector } from 'css-what';
import { type AnyNode, type Element, isTag } from 'domhandler';
import * as domutils from 'domutils';
import { Refusal } from '../../../shared/refusal.ts';
import type { Budget } from '../limits.ts';
import { Arithmetic } from './arithmetic.ts';
import { type Declaration, desktopRules, holdsOnDesktop, parseDeclarations, pixels, type Style } from './css.ts';
import type { HtmlDocument } from './document.ts';
import { affectsVisibility, computedValue } from './properties.ts';
import { type Registration, Variables } from './variables.ts';

interface Rule {
  selector: Selector[];
  declarations: Declaration[];
  specificity: number;
  order: number;
  matches?: (element: Element) => boolean;
}

const LONGEST_SELECTOR_LIST = 20_000;
const STEPS_TO_PARSE_SELECTOR = 50;

/** Browsers ignore a selector that they do not understand, and so does this. */
function unlessInvalid<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return undefined;
  }
}

function keyOf(token: Selector): string | undefined {
  if (token.type === 'tag') return token.name.toLowerCase();
  if (token.type !== 'attribute') return undefined;
  if (token.name === 'class' && token.action === 'element') return `.${token.value.toLowerCase()}`;
  return token.name === 'id' && token.action === 'equals' ? `#${token.value.toLowerCase()}` : undefined;
}

function specificityOf(token: Selector): number {
  if (token.type === 'tag') return 1;
  if (token.type === 'attribute') return keyOf(token)?.startsWith('#') ? 1_000_000 : 1000;
  return token.type === 'pseudo' ? 1000 : 0;
}

/** Works out, from style sheets and style attributes, those properties of an element that can hide it. */
export class Cascade {
  /** By a tag, class or id that an element must have to match, so that it is tried against few. */
  readonly #rules = new Map<string, Rule[]>();
  /** Mail repeats the same style attribute many times over. */
  readonly #parsed = new Map<string, Declaration[]>();
  readonly #registered = new Map<string, Registration>();
  readonly #variables = new Map<AnyNode | null, Variables>();
  readonly #arithmetic: Arithmetic;
  readonly #budget: Budget;
  #adapter: Options<AnyNode, Element>['adapter'];
  #ruleCount = 0;

  constructor({ elements }: HtmlDocument, budget: Budget) {
    this.#budget = budget;
    this.#arithmetic = new Arithmetic(budget);
    for (const element of elements) {
      if (element.name !== 'style' || !holdsOnDesktop(element.attribs.media ?? '')) continue;
      for (const rule of desktopRules(domutils.textContent(element))) {
        if (rule.selectors.startsWith('@'))
          this.#register(rule.selectors.slice('@property'.length).trim(), rule.declarations);
        else this.#add(rule.selectors, this.#declarations(rule.declarations));
      }
    }
  }

  /** Ask for a parent before its children, which inherit its variables. */
  styleOf(element: Element, inheritedFontSize: number): Style {
    const { style: inline } = element.attribs;
    const declarations = this.#matchingRules(element)
      .flatMap((rule) => rule.declarations)
      .concat(inline ? this.#declarations(inline) : []);
    const winners = new Map<string, Declaration>();
    const custom = new Map<string, string>();
    for (const each of declarations.concat(declarations.filter(({ important }) => important))) {
      if (each.property.startsWith('--')) custom.set(each.property, each.value);
      else winners.set(each.property, each);
    }
    const inherited = this.#variables.get(element.parent) ?? Variables.root(this.#registered, this.#budget);
    const context = { variables: inherited.child(custom), arithmetic: this.#arithmetic, em: inheritedFontSize };
    this.#variables.set(element, context.variables);

    // The font size comes first, since it is the `em` of all the rest.
    const fontSize = winners.get('font-size');
    const style: Style = { 'font-size': fontSize && computedValue(fontSize, context) };
    const em = pixels(style['font-size'], inheritedFontSize);
    if (em >= 0) context.em = em;
    for (const [property, declaration] of winners) style[property] ??= computedValue(declaration, context);
    return style;
  }

  #register(name: string, css: string): void {
    const said = new Map(parseDeclarations(css).map(({ property, value }) => [property, value]));
    if (!said.has('syntax') || !said.has('inherits')) return;
    this.#registered.set(name, { initial: said.get('initial-value'), inherits: said.get('inherits') === 'true' });
  }

  #declarations(css: string): Declaration[] {
    const declarations = this.#parsed.get(css) ?? affectsVisibility(parseDeclarations(css), this.#arithmetic);
    this.#parsed.set(css, declarations);
    return declarations;
  }

  #add(selectors: string, declarations: Declaration[]): void {
    if (declarations.length === 0 || selectors.length > LONGEST_SELECTOR_LIST) return;
    this.#budget.spend('styleSteps', STEPS_TO_PARSE_SELECTOR + selectors.length);
    for (const selector of unlessInvalid(() => parse(selectors)) ?? []) {
      const subject = selector.slice(selector.findLastIndex(isTraversal) + 1);
      const key = subject.map(keyOf).findLast(Boolean) ?? '*';
      const specificity = selector.reduce((sum, token) => sum + specificityOf(token), 0);
      const rules = this.#rules.get(key) ?? [];
      rules.push({ selector, declarations, specificity, order: this.#ruleCount++ });
      this.#rules.set(key, rules);
    }
  }

  #matchingRules(element: Element): Rule[] {
    if (this.#ruleCount === 0) return [];
    const { id = '', class: classes } = element.attribs;
    const classKeys = classes?.toLowerCase().match(/\S+/g) ?? [];
    return ['*', element.name, `#${id.toLowerCase()}`, ...new Set(classKeys.map((name) => `.${name}`))]
      .flatMap((key) => this.#rules.get(key) ?? [])
      .filter((rule) => {
        this.#budget.spend('styleSteps', rule.selector.length + rule.declarations.length);
        rule.matches ??= this.#compile(rule.selector);
        return rule.matches(element);
      })
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order);
  }

  #compile(selector: Selector[]): (element: Element) => boolean {
    // A selector can take exponential time, so each node that it visits and each value that it reads is paid for.
    const adapter = (this.#adapter ??= {
      ...domutils,
      isTag: (node: AnyNode): node is Element => {
        this.#budget.spend('styleSteps');
        return isTag(node);
      },
      getAttributeValue: (element: Element, name: string): string | undefined => {
        const value = domutils.getAttributeValue(element, name);
        this.#budget.spend('styleSteps', 1 + (value?.length ?? 0) / 100);
        return value;
      },
    });
    return unlessInvalid(() => compile<AnyNode, Element>([selector], { adapter, quirksMode: true })) ?? (() => false);
  }
}
