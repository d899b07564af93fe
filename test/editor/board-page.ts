// The board's webview, in the sidebar or in a tab, worked as a person would.
import { until } from '../rig/until';
import type { FrameLocator, Locator } from 'playwright-core';
import type { Status } from '../../src/core/states';
import type { EditorWindow } from '../rig/window';

/** Text for a text question, the labels to choose, or the text for "Other" beside any labels. */
export type FormAnswer = string | string[] | { choose?: string[]; other: string };

export class BoardPage {
  constructor(readonly frame: FrameLocator) {}

  /** Shows the sidebar view, unless it is showing, and waits for its lanes. */
  static async inSidebar(window: EditorWindow): Promise<BoardPage> {
    await window.execute('workbench.view.extension.gateboard');
    return new BoardPage(window.sidebar).loaded();
  }

  static async inTab(window: EditorWindow): Promise<BoardPage> {
    await window.command('Gateboard: Open Board');
    return new BoardPage(window.tab).loaded();
  }

  /** Done is opened, since most tests look for cards there. */
  async loaded(): Promise<this> {
    await this.lane('submitted').waitFor();
    await this.unfold('done');
    return this;
  }

  /** It leaves the focus where it is, and works under a panel too. */
  async unfold(status: Status): Promise<void> {
    await this.lane(status)
      .locator('h2 button')
      .evaluate((heading: HTMLElement) => heading.ariaExpanded === 'false' && heading.click());
  }

  lane(status: Status): Locator {
    return this.frame.locator(`[data-column="${status}"]`);
  }

  /** With a status, it matches only while the card is in that lane: `await board.card(id, 'done').waitFor()`. */
  card(id: string, status?: Status): Locator {
    return (status ? this.lane(status) : this.frame).locator(`[data-item="${id}"]`);
  }

  /** The item's row under Needs you. */
  need(id: string): Locator {
    return this.frame.locator(`[data-need="${id}"]`);
  }

  get needsYou(): Locator {
    return this.frame.getByRole('region', { name: 'Needs you' });
  }

  get queue(): Locator {
    return this.frame.getByRole('region', { name: 'Queue', exact: true });
  }

  /** The open item's details or sheet. */
  get panel(): Locator {
    return this.frame.locator('.panel');
  }

  get search(): Locator {
    return this.frame.getByRole('textbox', { name: 'Search the board' });
  }

  get selectionBar(): Locator {
    return this.frame.getByRole('group', { name: 'Selected cards' });
  }

  /** Waits until a screen reader would be told this. */
  said(text: string): Promise<void> {
    return this.frame.getByRole('status').filter({ hasText: text }).waitFor();
  }

  async focusIsOn(what: Locator): Promise<void> {
    await what.and(this.frame.locator(':focus')).waitFor();
  }

  /** Why the last thing was refused. */
  get refusal(): Locator {
    return this.frame.locator('.toast').getByRole('alert');
  }

  ids(status: Status): Promise<string[]> {
    return this.lane(status)
      .locator('[data-item]')
      .evaluateAll((cards) => cards.map((card) => card.getAttribute('data-item')!));
  }

  /** Closes the panel if one is open. In the sidebar it covers the lanes. */
  async back(): Promise<void> {
    // After a decision it closes by itself, perhaps just as the key is pressed.
    await until('the panel to close', async () => {
      if (await this.panel.count()) await this.panel.press('Escape', { timeout: 3000 }).catch(() => {});
      return !(await this.panel.count());
    });
  }

  /** Drags with the mouse. A move that needs a sheet or a note only opens that. */
  async drag(id: string, to: Status): Promise<void> {
    await this.back();
    await this.card(id).locator('.title').dragTo(this.lane(to));
  }

  /** Opens a card on what it waits for, or on the given sheet. */
  async open(id: string, sheet?: 'Details' | 'Questions' | 'Approval' | 'Review'): Promise<void> {
    await this.back();
    await this.card(id).locator('.title').click();
    await this.panel.locator('.item-title').waitFor();
    const tabs = this.panel.getByRole('navigation').getByRole('button');
    // An item with nothing but details has no tabs.
    if (sheet && (sheet !== 'Details' || (await tabs.count()))) await tabs.filter({ hasText: sheet }).click();
  }

  /** Picks from a card's menu. */
  async menu(id: string, entry: string | RegExp): Promise<void> {
    await this.back();
    await this.card(id).locator('.title').click({ button: 'right' });
    await this.frame.getByRole('menuitem', { name: entry }).click();
  }

  /** A text box of the open form or editor. */
  field(name: string): Locator {
    return this.panel.getByRole('textbox', { name, exact: true });
  }

  /** Files the open form from its title alone. */
  async submit(title: string): Promise<void> {
    await this.field('Title').fill(title);
    await this.field('Title').press('Enter');
    await this.panel.waitFor({ state: 'detached' });
  }

  /** Presses a button of the open sheet, by its whole name. */
  async press(name: string | RegExp): Promise<void> {
    await this.panel.getByRole('button', { name, exact: true }).click();
  }

  /** Picks from the menu beside the open review's Confirm done. */
  async finish(entry: string): Promise<void> {
    await this.press('More ways to finish');
    await this.frame.getByRole('menuitem', { name: entry }).click();
  }

  /** Writes and sends the note that a move or a sheet is asking for. */
  async note(text: string): Promise<void> {
    const box = this.frame.locator('dialog textarea, .page-foot textarea');
    await box.fill(text);
    await box.press('ControlOrMeta+Enter');
    await box.waitFor({ state: 'detached' });
  }

  /** Fills the open questionnaire, one answer a question. It presses no button. */
  async fill(answers: FormAnswer[], reason?: string): Promise<void> {
    for (const [at, answer] of answers.entries()) {
      const question = this.panel.locator('fieldset').nth(at);
      const { choose = [], other } =
        typeof answer === 'string' ? { other: answer } : Array.isArray(answer) ? { choose: answer, other: '' } : answer;
      for (const label of choose) await question.getByText(label, { exact: true }).first().click();
      if (!other) continue;
      const box = question.getByRole('textbox');
      if (typeof answer !== 'string' && !(await box.count()))
        await question.getByText('Other', { exact: true }).click();
      await box.fill(other);
    }
    if (reason !== undefined) await this.panel.getByRole('textbox', { name: 'Reason', exact: true }).fill(reason);
  }
}
