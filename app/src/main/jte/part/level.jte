@import dev.culprit.alert.Alert
@param Alert alert
@if(alert.isFiring())
  <span class="chip ${alert.level().word()}">${alert.level().word().replace('-', ' ')}</span>
@else
  <span class="chip ended">${alert.reason() == null ? "resolved" : alert.reason().word()}</span>
@endif
