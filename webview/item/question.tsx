import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer, Question } from '../../src/core/questions';
import { Icon, TextBox } from '../controls';

interface QuestionProps {
  question: Question;
  number: number;
  answer: Answer;
  flaw?: string;
  onChange: (answer: Answer) => void;
}

function Options({ question: { type, options }, number, answer, onChange }: QuestionProps): JSX.Element {
  const single = type === 'single';
  const control = { type: single ? 'radio' : 'checkbox', name: `question-${number}` } as {
    type: 'radio';
    name: string;
  };
  const [otherPicked, setOtherPicked] = useState(false);

  function choose(label: string, checked: boolean): void {
    if (single) setOtherPicked(false);
    const others = answer.choices.filter((choice) => choice !== label);
    onChange(single ? { choices: [label], text: '' } : { ...answer, choices: checked ? [...others, label] : others });
  }

  function setOther(picked: boolean, text: string): void {
    setOtherPicked(picked);
    onChange({ choices: single ? [] : answer.choices, text });
  }

  return (
    <>
      {options.map(({ label, effect, cost, recommended }) => (
        <label key={label} class="option">
          <input
            {...control}
            value={label}
            checked={answer.choices.includes(label)}
            onChange={(event) => choose(label, event.currentTarget.checked)}
          />
          <span>
            <strong>{label}</strong> {recommended && <span class="chip recommended">Recommended</span>}
            <span class="words">{effect}</span>
            <span class="words quiet">Cost: {cost}</span>
          </span>
        </label>
      ))}
      <div class="option other">
        <label>
          <input
            {...control}
            checked={otherPicked || Boolean(answer.text)}
            onChange={({ currentTarget: { checked } }) => setOther(checked, checked ? answer.text : '')}
          />
          <strong>Other</strong>
        </label>
        <TextBox
          hideLabel
          label={`Your own answer to question ${number}`}
          value={answer.text}
          onInput={(text) => setOther(true, text)}
        />
      </div>
    </>
  );
}

export function QuestionField(props: QuestionProps): JSX.Element {
  const { question, number, answer, flaw, onChange } = props;
  return (
    <fieldset class="question" id={`question-${number}`}>
      <legend class="words">
        {number}. {question.prompt} {question.type === 'multiple' && <span class="quiet">Choose any.</span>}
      </legend>
      {question.type === 'text' ? (
        <TextBox
          hideLabel
          label={question.prompt}
          value={answer.text}
          onInput={(text) => onChange({ choices: [], text })}
        />
      ) : (
        <Options {...props} />
      )}
      {flaw && (
        <p class="line" role="alert">
          <Icon name="error" tone="bad" /> Question {number} {flaw}.
        </p>
      )}
    </fieldset>
  );
}
