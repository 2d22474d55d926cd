import { Check, type LucideIcon, Minus } from "lucide-react";
import type { ReactNode } from "react";
import {
  CheckboxButton,
  CheckboxField,
  type CheckboxFieldProps,
  SwitchButton,
  SwitchField,
  type SwitchFieldProps,
  Text,
  ToggleButton,
  ToggleButtonGroup,
} from "react-aria-components";
import { cx, type Styled } from "./class-names";
import styles from "./toggles.module.css";
import { Tooltip } from "./tooltip";

type Labelled<Props> = Omit<Styled<Props>, "children"> & { children?: ReactNode; description?: ReactNode };

export function Switch({ children, description, className, ...props }: Labelled<SwitchFieldProps>) {
  return (
    <SwitchField {...props} className={cx(styles.switchField, className)}>
      <SwitchButton className={styles.toggle}>
        <span className={styles.track} />
        {children}
      </SwitchButton>
      {description && (
        <Text slot="description" className={styles.description}>
          {description}
        </Text>
      )}
    </SwitchField>
  );
}

export function Checkbox({ children, description, className, ...props }: Labelled<CheckboxFieldProps>) {
  return (
    <CheckboxField {...props} className={cx(styles.checkboxField, className)}>
      <CheckboxButton className={styles.toggle}>
        <span className={styles.tick}>{props.isIndeterminate ? <Minus aria-hidden /> : <Check aria-hidden />}</span>
        {children}
      </CheckboxButton>
      {description && (
        <Text slot="description" className={styles.description}>
          {description}
        </Text>
      )}
    </CheckboxField>
  );
}

interface SegmentedControlProps<Id> {
  label: string;
  /** An option with an icon shows the icon alone, and its label as a tooltip. */
  options: readonly { id: Id; label: string; icon?: LucideIcon; isDisabled?: boolean }[];
  value: Id | null;
  onChange: (value: Id) => void;
  dense?: boolean;
  isDisabled?: boolean;
  className?: string;
}

export function SegmentedControl<Id extends string | number>(props: SegmentedControlProps<Id>) {
  const { label, options, value, onChange, dense, isDisabled, className } = props;
  return (
    <ToggleButtonGroup
      aria-label={label}
      className={cx(styles.segments, dense && styles.dense, className)}
      disallowEmptySelection
      isDisabled={isDisabled}
      selectedKeys={value === null ? [] : [value]}
      onSelectionChange={([key]) => onChange(key as Id)}
    >
      {options.map(({ id, label, icon: Icon, isDisabled }) => {
        const segment = (
          <ToggleButton key={id} id={id} aria-label={Icon && label} isDisabled={isDisabled} className={styles.segment}>
            {Icon ? <Icon aria-hidden /> : label}
          </ToggleButton>
        );
        return Icon ? (
          <Tooltip key={id} label={label}>
            {segment}
          </Tooltip>
        ) : (
          segment
        );
      })}
    </ToggleButtonGroup>
  );
}
