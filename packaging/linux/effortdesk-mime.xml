<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-effortdesk">
    <comment>EffortDesk workspace</comment>
    <icon name="effortdesk"/>
    <glob pattern="*.effortdesk"/>
  </mime-type>
</mime-info>
