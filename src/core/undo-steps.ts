import { Refusal } from './refusal';

export interface UndoStep {
  /** What was done, for the person. */
  label: string;
  items: string[];
  /** It was decided in a dialog, so no page has offered to undo it yet. */
  inDialog?: true;
  takeBack(): Promise<void>;
}

/** What a page is told of a step. `item` is the first that it concerns. */
export interface UndoOffer extends Pick<UndoStep, 'label' | 'inDialog'> {
  step: number;
  item: string;
}

const MOST_KEPT = 20;

/** What can be taken back. Each step has a number, so that an Undo button undoes its own, whatever has happened since. */
export class UndoSteps {
  /** The step that the Undo key means: none, once something else has been done. */
  latest: UndoOffer | undefined;

  private readonly steps = new Map<number, UndoStep>();
  private count = 0;

  keep(step: UndoStep): void {
    const [item] = step.items;
    if (!item) return this.moveOn();
    this.steps.set(++this.count, step);
    this.steps.delete(this.count - MOST_KEPT);
    this.latest = { step: this.count, label: step.label, item, inDialog: step.inDialog };
  }

  moveOn(): void {
    this.latest = undefined;
  }

  /** Gives the items that changed. A step that is refused stays, for when its cause is mended. */
  async undo(number: number): Promise<string[]> {
    const step = this.steps.get(number);
    if (!step) throw new Refusal({ kind: 'tooLateToUndo' });
    await step.takeBack();
    this.steps.delete(number);
    if (this.latest?.step === number) this.moveOn();
    return step.items;
  }
}
