import { type Document, DomHandler, Element, type ParentNode } from 'domhandler';
import { Parser } from 'htmlparser2';
import { type Budget, limitOf, pastLimit } from '../limits.ts';

export interface HtmlDocument {
  root: Document;
  /** In source order. */
  elements: Element[];
}

class BoundedHandler extends DomHandler {
  readonly elements: Element[] = [];
  readonly #budget: Budget;

  constructor(budget: Budget) {
    super();
    this.#budget = budget;
  }

  override onopentag(name: string, attributes: Record<string, string>): void {
    this.#budget.spend('htmlElements');
    if (this.tagStack.length > limitOf('htmlDepth')) throw pastLimit('htmlDepth');
    super.onopentag(name, attributes);
    this.elements.push(this.tagStack.at(-1) as Element);
  }
}

/** Browsers supply `html` and `body` where they are left out, and style sheets count on them. */
function supply(name: string, parent: ParentNode, elements: Element[]): void {
  if (elements.some((element) => element.name === name)) return;
  const wrapper = new Element(name, {}, parent.children);
  for (const child of wrapper.children) child.parent = wrapper;
  wrapper.parent = parent;
  parent.children = [wrapper];
  elements.unshift(wrapper);
}

/** The tree is shallow enough to walk by recursion. */
export function parseHtml(html: string, budget: Budget): HtmlDocument {
  budget.spend('htmlLength', html.length);
  const handler = new BoundedHandler(budget);
  new Parser(handler).end(html);
  const { root, elements } = handler;
  supply('body', elements.find(({ name }) => name === 'html') ?? root, elements);
  supply('html', root, elements);
  return { root, elements };
}
