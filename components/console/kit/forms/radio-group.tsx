import type { ReactElement, ReactNode } from 'react';
import { Choice, Choices } from '@/components/ui/field';

interface RadioGroupProps<Option> {
  legend: string;
  name: string;
  options: readonly Option[];
  labelOf: (option: Option, index: number) => ReactNode;
  /** With `onChange`, the caller holds the choice. Without it the form does, from `defaultValue` on. */
  value?: Option | null;
  onChange?: (option: Option) => void;
  defaultValue?: Option;
  required?: boolean;
  /** The choice is no part of the form's data, so a draft never restores it. */
  notInForm?: boolean;
  /** Lays out the options. */
  className?: string;
  /** Stands between the legend and the options. The children follow the options. */
  intro?: ReactNode;
  children?: ReactNode;
}

/** A choice of one among a few options. */
export function RadioGroup<Option extends string>({
  legend,
  name,
  options,
  labelOf,
  value,
  onChange,
  defaultValue,
  required,
  notInForm,
  className,
  intro,
  children,
}: RadioGroupProps<Option>): ReactElement {
  return (
    <Choices legend={legend}>
      {intro}
      <div className={className}>
        {options.map((option, index) => (
          <Choice
            key={option}
            type="radio"
            name={name}
            required={required}
            {...(!notInForm && { value: option })}
            {...(onChange
              ? { checked: option === value, onChange: () => onChange(option) }
              : { defaultChecked: option === defaultValue })}
          >
            {labelOf(option, index)}
          </Choice>
        ))}
      </div>
      {children}
    </Choices>
  );
}
