/* global lambent, module */
/** @type {StudioEvent<Record<"hour" | "minute" | "frames", ScriptValue> & { relief: boolean }>} */
module.exports = {
  id: "EVENT_LAMBENT_TIME",
  name: "Time of Day",
  groups: lambent.groups,
  fields: [
    {
      type: "group",
      fields: [lambent.valueField("hour", "Hour", 12, 23), lambent.valueField("minute", "Minute", 0, 59)],
    },
    lambent.reliefField,
    lambent.framesField(),
  ],
  compile: ({ hour, minute, relief, frames }, helpers) =>
    lambent.call(helpers, "time", [hour, minute, relief ? 1 : 0, frames]),
};
